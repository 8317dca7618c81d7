import { Column, Entity, PrimaryColumn, PrimaryGeneratedColumn } from 'typeorm';
import type { Classification } from '../../documents/store/index.js';
import type { OrganizationRole } from './roles.js';

@Entity('organization_members')
export class Membership {
  @PrimaryColumn('int') organization_id!: number;
  @PrimaryColumn('int') user_id!: number;
  @Column('text') role!: OrganizationRole;
  @Column('text', { array: true }) classifications!: Classification[];
  @Column('timestamptz') joined_at!: Date;
}

@Entity('organization_invitations')
export class StoredInvitation {
  @PrimaryGeneratedColumn() id!: number;
  @Column('int') organization_id!: number;
  @Column('int') inviter_id!: number;
  /** With none, it is for whoever holds the link. */
  @Column('int', { nullable: true }) invitee_id!: number | null;
  @Column('bytea', { nullable: true }) token_hash!: Buffer | null;
  @Column('text') role!: OrganizationRole;
  @Column('text', { array: true }) classifications!: Classification[];
  @Column('timestamptz') expires_at!: Date;
}

@Entity('collections')
export class Collection {
  @PrimaryGeneratedColumn() id!: number;
  @Column('int') organization_id!: number;
  @Column('text') slug!: string;
  @Column('text') name!: string;
  @Column('text') description!: string;
  @Column('int') core_budget!: number;
  @Column('timestamptz') created_at!: Date;
  @Column('timestamptz') updated_at!: Date;
}
